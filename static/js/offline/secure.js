// Where the scripts start over HTTPS, which is the only place that a browser runs a service worker.

import "../main.js";
import "./keeping.js";
