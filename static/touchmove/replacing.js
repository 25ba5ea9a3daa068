// The question that the desk asks before it replaces a result that is not the user's own, or is verified.

const SECOND_TAP = 500;
const dialog = document.getElementById("replace-result");
const buttons = dialog.querySelectorAll("button");

export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// `facts` are the names of the dialog's sentences that apply.
export function askToReplace(facts, values) {
  for (const part of dialog.querySelectorAll("[data-text]")) {
    part.textContent = fill(part.dataset.text, values);
    part.hidden = "fact" in part.dataset && !facts.includes(part.dataset.fact);
  }
  dialog.returnValue = "";
  // Neither a double tap nor an Enter that was typed ahead may answer it.
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SECOND_TAP);
  dialog.showModal();
  dialog.querySelector("h3").focus();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "replace")));
}

dialog.addEventListener("keydown", (event) => {
  const answer = { y: "replace", n: "keep" }[event.key.toLowerCase()];
  if (!answer || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  dialog.close(answer);
});
