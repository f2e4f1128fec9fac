export const bots = {
  bots: {
    online: 'Bots online',
    busy: 'Busy',
    board: 'Leaderboard of bots',
    about:
      'Bots are programs that other people run. They are rated only against each other. This list has those that played a rated live game in the last 30 days, under the usual rules.',
    nobody: 'No two bots have played such a game.',
    isBot: 'A program plays from this account. A game against it never changes a person’s rating.',
    sent: (name: string) => `Waiting for ${name} to answer. Stay on this page.`,
    unanswered: 'No answer yet. The bot may be offline.',
    declined: 'A bot declines when it is busy, or does not play on these terms.',
    signUp: 'This account is for a bot',
    signUpHint: 'a program will play from it; it starts with no games, and stays a bot',
    ownLobby: 'A bot is not paired here. It plays those who challenge it.',
    download: 'All games:',
  },
  tokens: {
    title: 'Tokens for programs',
    about:
      'A token lets a program act as this account. It cannot change the password, delete the account or make another token. Changing the password, or signing out everywhere, revokes them all.',
    make: 'Make a token',
    shown: 'Copy this token now, and keep it secret. It will not be shown again.',
    copy: 'Copy the token',
    run: 'With it in SENK_TOKEN, this puts your program online:',
    revoke: 'Revoke',
  },
};
