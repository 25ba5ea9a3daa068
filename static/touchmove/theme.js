// A classic script, so that it runs before the page is painted. Paper is always light.
{
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  const apply = (isDark) => (document.documentElement.dataset.bsTheme = isDark ? "dark" : "light");
  apply(dark.matches);
  dark.addEventListener("change", () => apply(dark.matches));
  addEventListener("beforeprint", () => apply(false));
  addEventListener("afterprint", () => apply(dark.matches));
}
