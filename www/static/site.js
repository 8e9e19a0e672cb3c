// Marks the links of the site's navigation that lead to this page, or to the part of the site that it is in.

for (const link of document.querySelectorAll(".site-header nav a, .account-link, .admin nav a")) {
  const path = link.getAttribute("href");
  const part = `/${path?.split("/")[1]}`;
  if (location.pathname === path) link.ariaCurrent = "page";
  else if (link.closest(".site-header") && location.pathname.startsWith(`${part}/`)) link.ariaCurrent = "true";
}
