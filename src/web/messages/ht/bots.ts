import type { bots as english } from '../en/bots.ts';

export const bots: typeof english = {
  bots: {
    online: 'Bot ki an liy',
    busy: 'Okipe',
    board: 'Klasman bot yo',
    about:
      'Bot yo se pwogram lòt moun ap fè mache. Yo klase ant yo sèlman. Men sa ki jwe yon pati klase an dirèk nan 30 dènye jou yo, ak règ nòmal yo.',
    nobody: 'Pa gen bot ki jwe yon pati konsa.',
    isBot: 'Se yon pwogram k ap jwe ak kont sa a. Yon pati kont li pa janm chanje kòt yon moun.',
    sent: (name) => `N ap tann ${name} reponn. Rete sou paj sa a.`,
    unanswered: 'Poko gen repons. Bot la ka pa an liy.',
    declined: 'Yon bot refize lè li okipe, oswa lè li pa jwe nan kondisyon sa yo.',
    signUp: 'Kont sa a se pou yon bot',
    signUpHint: 'se yon pwogram k ap jwe avè l; li kòmanse san pati, e l ap toujou yon bot',
    ownLobby: 'Yon bot pa chèche pati isit la. Li jwe ak moun ki ba l defi.',
    download: 'Tout pati yo:',
  },
  tokens: {
    title: 'Jeton pou pwogram',
    about:
      'Yon jeton kite yon pwogram sèvi ak kont sa a. Li pa ka chanje modpas la, efase kont lan, ni fè yon lòt jeton. Si ou chanje modpas la, oswa ou dekonekte tout kote, tout jeton yo anile.',
    make: 'Fè yon jeton',
    shown: 'Kopye jeton sa a kounye a, epi pa montre pèsonn li. Ou p ap wè l ankò.',
    copy: 'Kopye jeton an',
    run: 'Mete l nan SENK_TOKEN, epi kòmand sa a ap mete pwogram ou an liy:',
    revoke: 'Anile',
  },
};
