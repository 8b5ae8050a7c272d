// "Later" puts away the notice of points from sleep, until another night brings more.
const notice = () => document.getElementById("rest")?.dataset.night;

function show() {
  document.body.classList.toggle("rest-later", Boolean(localStorage?.[`rest ${notice()}`]));
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "rest-later") return;
  localStorage[`rest ${notice()}`] = "later";
  show();
});
document.addEventListener("live:frame", show);
show();
