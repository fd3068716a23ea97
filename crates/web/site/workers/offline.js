// The service worker, which keeps the site's files. A new release takes over once every tab of the old has closed.

import { cleanupOutdatedCaches, precacheAndRoute } from "workbox-precaching";

precacheAndRoute(PRECACHE, { ignoreURLParametersMatching: [/.*/] });
cleanupOutdatedCaches();
