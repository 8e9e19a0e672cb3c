// What every page does: marks where the visitor is.

for (const link of document.querySelectorAll(".site-header nav a, .site-header .account-link")) {
  const path = link.getAttribute("href");
  if (location.pathname === path) link.ariaCurrent = "page";
  else if (location.pathname.startsWith(`${path}/`)) link.ariaCurrent = "true";
}
