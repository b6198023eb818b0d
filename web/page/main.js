/** Starts the page. */
import { loadEngine } from "../engine/dropmerge.js";
import { byId } from "./dom.js";
import { listen } from "./input.js";
import { Lobby } from "./lobby.js";

const engine = await loadEngine().catch((error) => {
  byId("loading").textContent = `The game could not load (${error.message}). Try reloading.`;
  throw error;
});
const lobby = new Lobby(engine);

byId("loading").hidden = true;
byId("app").hidden = false;
listen(lobby);
await lobby.begin(new URLSearchParams(location.search));
