// Sounds are a few synthesised notes, so there is nothing to download.

import type { Game } from '../../rules/game.ts';
import { settings } from '../storage/settings.ts';
import { afterPaint } from './paint.ts';

/** Each note is hertz, then its start and length in seconds. */
const SOUNDS = {
  x: [[440, 0, 0.08]],
  o: [[350, 0, 0.08]],
  win: [523, 659, 784, 1047].map((hertz, index) => [hertz, index * 0.09, 0.3]),
  low: [0, 0.15, 0.3].map((start) => [880, start, 0.1]),
  paired: [659, 880, 659, 880].map((hertz, index) => [hertz, index * 0.13, 0.2]),
  end: [392, 330, 262].map((hertz, index) => [hertz, index * 0.14, 0.3]),
};

let audio: AudioContext | undefined;

/** Safari lets sound start only while it handles a gesture, and stops it again for a phone call. */
function startAudio(): void {
  if (!settings.value.sound || typeof AudioContext === 'undefined') return;
  audio ??= new AudioContext();
  if (audio.state !== 'running') audio.resume().catch(() => {});
}
for (const gesture of ['click', 'keydown']) addEventListener(gesture, startAudio);

export function playSound(name: keyof typeof SOUNDS): void {
  if (!settings.value.sound || !audio) return;
  for (const [hertz = 0, start = 0, length = 0] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency: hertz });
    const volume = audio.createGain();
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

/** Plays the sound for what happened between two states of a game. `isWin` chooses the sound of an ending. */
export function playSoundForChange(before: Game, after: Game, isWin: boolean): void {
  const moved = after.moves.length > before.moves.length;
  if (!moved && !after.outcome) return;
  const name = after.outcome ? (isWin ? 'win' : 'end') : after.moves.length % 2 === 1 ? 'x' : 'o';
  afterPaint(() => playSound(name));
}
