/** A test taps faster than anyone reads. This dates each tap and key a second after the last, so that none is a double tap. */
export function spaceOutEvents() {
  let time = 0;
  for (const type of ['pointerdown', 'click', 'keydown']) {
    addEventListener(
      type,
      (event) => {
        time += 1000;
        Object.defineProperty(event, 'timeStamp', { value: time });
      },
      true,
    );
  }
}
