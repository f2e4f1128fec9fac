// The skill of each level that is fitted to the others. `npm run ladder -- --fit` rewrites these. They are exported
// globals so that a match can set them by name.

export let tipoulSkill = 55;
export let kabritSkill = 140;
export let totiSkill = 162;
export let kokSkill = 177;
export let krapoSkill = 191;
export let zandolitSkill = 234;
export let bourikSkill = 249;
export let chatSkill = 265;
export let malfiniSkill = 283;
export let kayimanSkill = 311;
export let koulevSkill = 325;
export let arenyenSkill = 354;
export let frizeSkill = 376;
