// Shows the sheet a screenful at a time, round and round. Its rows are replaced whenever they change.

const SECONDS_A_PAGE = 10;
let page = 0;

function show() {
  const body = document.querySelector("#live tbody");
  const rows = [...body.rows];
  if (!rows.length) return;
  rows.forEach((row, index) => (row.hidden = index > 0));
  const size = Math.max(Math.floor((innerHeight - body.getBoundingClientRect().top - 8) / rows[0].offsetHeight), 1);
  const pages = Math.ceil(rows.length / size);
  page = (page + pages) % pages;
  rows.forEach((row, index) => (row.hidden = Math.floor(index / size) !== page));
  document.getElementById("page-number").textContent = `${page + 1} / ${pages}`;
}

function turn(step) {
  page += step;
  show();
}

setInterval(turn, SECONDS_A_PAGE * 1000, 1);
addEventListener("keydown", ({ key }) => turn({ ArrowRight: 1, " ": 1, ArrowLeft: -1 }[key] ?? 0));
addEventListener("resize", show);
document.addEventListener("htmx:afterSwap", show);
show();
