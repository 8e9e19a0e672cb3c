// The address that others can reach, in large letters and as a QR code.

import { linkForOthers } from "../api.js";
import { find } from "../page.js";
import { competitionId } from "./events.js";
import "./live.js";

const code = document.getElementById("code")?.textContent;
const link = new URL(await linkForOthers(code ? `/join#${code}` : `/competitions/${competitionId}`));
find(document, "#address", HTMLElement).textContent = link.origin + link.pathname;
find(document, "#qr", HTMLImageElement).src = `/api/v1/qr?${new URLSearchParams({ url: link.href })}`;
find(document, "#unreachable", HTMLElement).hidden = !["localhost", "127.0.0.1", "[::1]"].includes(link.hostname);
