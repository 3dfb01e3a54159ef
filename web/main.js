// Starts the page.
/** @import { Language } from "./protocol.js" */
import { onArrival } from "./history.js";
import { arrive } from "./routes.js";
import { Shell, showTitle } from "./shell.js";
import { start } from "./socket.js";
import { drawWith } from "./store.js";
import { keptTheme, onOpen, onOpening, onUpdate } from "./updates.js";
import { h, render } from "./vendor/preact.js";
import { loadCatalogue } from "./words.js";

document.documentElement.dataset.theme = keptTheme.read() ?? "auto";
await loadCatalogue(/** @type {Language} */ (document.documentElement.lang));
onArrival(arrive);
drawWith(() => {
  render(h(Shell, null), document.getElementById("page") ?? document.body);
  showTitle();
});
start({ onOpening, onOpen, onUpdate });
