// Tells an admin, on every page, that bots have been suspended.

import { api } from "./api.js";

const { items } = await api("GET", "/admin/suspensions?limit=1").catch(() => ({ items: [] }));
const notice = document.querySelector("#suspended");
if (notice instanceof HTMLElement) notice.hidden = items.length === 0;
