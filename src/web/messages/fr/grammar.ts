/** "de" is elided before a vowel, as in "d’O". */
export const of = (name: string) => (name === 'O' ? 'd’O' : `de ${name}`);
