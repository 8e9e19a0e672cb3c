// Applies the visitor's theme. It is a classic script in the head, so it runs before anything is painted.

{
  const KEY = "fuelpit.theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  /** @type {string | null} */
  let chosen = null;

  const show = () => {
    root.dataset.theme = chosen ?? systemTheme();
    for (const button of document.querySelectorAll(".theme-switch")) button.ariaPressed = String(root.dataset.theme === "dark");
  };

  const recall = () => {
    try {
      chosen = localStorage.getItem(KEY);
    } catch {
      // A browser that blocks storage follows the system.
    }
    show();
  };

  const toggle = () => {
    const wanted = root.dataset.theme === "dark" ? "light" : "dark";
    // Switching back to the system's theme follows the system again.
    chosen = wanted === systemTheme() ? null : wanted;
    show();
    try {
      if (chosen) localStorage.setItem(KEY, chosen);
      else localStorage.removeItem(KEY);
    } catch {
      // The choice then lasts as long as the page.
    }
  };

  recall();
  system.addEventListener("change", show);
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(event, recall);
  addEventListener("click", ({ target }) => target instanceof Element && target.closest(".theme-switch") && toggle());
}
