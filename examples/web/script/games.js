// The three games.
import { input, setText } from './dom.js';
import { printedBy, wasm } from './library.js';

/**
 * @param {number} index In GAMES, of ../games.c.
 * @param {string} action
 * @returns {import('./view.js').View}
 */
export function gameView(index, action) {
    return {
        action,
        takesKeys: true,
        start: () => wasm.games_start(index),
        step: (keys) => wasm.games_update(keys),
        draw() {
            const caption = printedBy(() => wasm.games_draw(input('overlay').checked));
            setText('caption', caption);
        },
    };
}
