import type { bots as english } from '../en/bots.ts';

export const bots: typeof english = {
  bots: {
    online: 'Bots en ligne',
    busy: 'Occupé',
    board: 'Classement des bots',
    about:
      'Les bots sont des programmes que d’autres personnes font tourner. Ils ne sont classés qu’entre eux. Voici ceux qui ont joué une partie classée en direct ces 30 derniers jours, aux règles habituelles.',
    nobody: 'Aucun bot n’a joué une telle partie.',
    isBot: 'Un programme joue avec ce compte. Une partie contre lui ne change jamais la cote d’une personne.',
    sent: (name) => `En attente de la réponse de ${name}. Restez sur cette page.`,
    unanswered: 'Pas encore de réponse. Le bot est peut-être hors ligne.',
    declined: 'Un bot refuse quand il est occupé, ou ne joue pas à ces conditions.',
    signUp: 'Ce compte est pour un bot',
    signUpHint: 'un programme jouera avec ; il commence sans parties, et reste un bot',
    ownLobby: 'Un bot ne cherche pas de partie ici. Il joue contre ceux qui le défient.',
    download: 'Toutes les parties :',
  },
  tokens: {
    title: 'Jetons pour les programmes',
    about:
      'Un jeton permet à un programme d’agir avec ce compte. Il ne peut ni changer le mot de passe, ni supprimer le compte, ni créer un autre jeton. Changer le mot de passe, ou se déconnecter partout, les révoque tous.',
    make: 'Créer un jeton',
    shown: 'Copiez ce jeton maintenant, et gardez-le secret. Il ne sera plus affiché.',
    copy: 'Copier le jeton',
    run: 'Avec ce jeton dans SENK_TOKEN, ceci met votre programme en ligne :',
    revoke: 'Révoquer',
  },
};
