// The skill of each level that is fitted to the others. `npm run ladder -- --fit` rewrites these. They are exported
// globals so that a match can set them by name.

export let tipoulSkill = 55;
export let kabritSkill = 140;
export let totiSkill = 162;
export let kokSkill = 177;
export let krapoSkill = 188;
export let zandolitSkill = 227;
export let bourikSkill = 243;
export let chatSkill = 260;
export let malfiniSkill = 279;
export let kayimanSkill = 309;
export let koulevSkill = 314;
export let arenyenSkill = 327;
export let frizeSkill = 341;
