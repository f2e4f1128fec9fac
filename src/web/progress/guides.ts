import type { Guide } from '../../protocol/pages.ts';
import { record, versionOf } from './progress.ts';

/** A guide is finished when its exercise is solved. */
export const finishGuide = (guide: Guide): void => record(`guide.${guide}`);

export const isGuideFinished = (guide: Guide): boolean => versionOf(`guide.${guide}`) > 0;
