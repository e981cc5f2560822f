// The scene whose log shows enter, stay and leave.
import { wasm } from './library.js';

/** @returns {import('./view.js').View} */
export function eventsView() {
    return {
        takesKeys: true,
        start: () => wasm.events_start(),
        step: (keys) => wasm.events_update(keys),
        draw: () => wasm.events_draw(),
        grab: () => (to) => wasm.events_put_player(to.x, to.y),
    };
}
