// Where the scripts start. The first import is the safety net for the rest.

import "./plain.js";
import "./bounces.js";
import "./device.js";
import "./fields.js";
import "./homeward.js";
import "./keypad.js";
import "./links.js";
import "./moments.js";
import "./navigation.js";
import "./ordering.js";
import "./sheet.js";
import "./stream.js";
import "./taps.js";
import "./waiting.js";
import { arrived, changed } from "./page.js";

arrived.fire();
changed.fire();
