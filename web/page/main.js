/** Starts the page. */
import { loadEngine } from "../engine/dropmerge.js";
import { byId } from "./dom.js";
import { listen } from "./input.js";
import { Session } from "./session.js";

const engine = await loadEngine().catch((error) => {
  byId("loading").textContent = `The game could not load (${error.message}). Try reloading.`;
  throw error;
});
const session = new Session(engine);
const query = new URLSearchParams(location.search);

// A link has done its work once it is open: a reload resumes whatever is being played by then.
history.replaceState(null, "", location.pathname);

byId("loading").hidden = true;
byId("app").hidden = false;
listen(session);
await session.begin(query);
