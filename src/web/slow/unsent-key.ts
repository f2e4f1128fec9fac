/** The key of the unsent moves in the device's storage, and the tag that asks the service worker to send them. */
export const UNSENT_KEY = 'senk.unsent-moves';
