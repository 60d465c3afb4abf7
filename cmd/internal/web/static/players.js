// The players' view.

import "./controls.js";
import { followTurn, keepLive } from "./live.js";

keepLive(followTurn);
