// The script of my-catalogue.html.

import { PortalPage } from "../portal/page";

new PortalPage(new URL("..", (document.currentScript as HTMLScriptElement).src).href).start();
