import { startRouter } from "./router.js";
import { applySettings } from "./settings.js";

applySettings();
startRouter();
