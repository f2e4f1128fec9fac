/** All that players can say to each other. There is no free chat, since children play. */
export const PHRASES = ['hello', 'luck', 'nice', 'oops', 'good-game', 'thanks'] as const;
