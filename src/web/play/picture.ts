import type { Game } from '../../rules/game.ts';
import { positionIn } from '../../rules/position.ts';
import { drawBoard, type Portrait } from '../board/image.ts';
import { theme } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { sharedLink } from '../ui/address.ts';
import { save } from '../ui/save.ts';
import type { Command } from './Actions.tsx';

const FILE_NAME = 'senk.png';

/** The button that shares a picture of a finished game, or saves it where the browser cannot share a file. */
export function pictureCommand(game: Game, caption: string, portrait?: Portrait): Command {
  const run = async () => {
    const image = await drawBoard(positionIn(game, 0), game.moves, theme.value, { caption, portrait });
    if (!image) return;
    const files = [new File([image], FILE_NAME, { type: image.type })];
    if (!navigator.canShare?.({ files })) return save(FILE_NAME, image);
    // Closing the phone's list of apps is reported as an error, but asks for nothing more.
    await navigator
      .share({ files, text: `${caption} ${sharedLink('')}` })
      .catch((error: Error) => error.name === 'NotAllowedError' && save(FILE_NAME, image));
  };
  return { label: messages().result.share, icon: 'share', run };
}
