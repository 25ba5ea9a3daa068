// A link that ends in "now" opens the print dialog at once. Reloading the page, or going back to it, does not.

const address = new URL(location);
if (address.searchParams.has("now")) {
  address.searchParams.delete("now");
  history.replaceState(null, "", address);
  if (document.querySelector("[data-print]")) addEventListener("load", () => print());
}
