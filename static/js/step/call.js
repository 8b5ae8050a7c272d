// A field that only some kinds of call need.
function isNeeded(field) {
  const { dependsOn, onlyFor, notFor } = field.dataset;
  const chosen = field.closest("form").elements[dependsOn].value;
  return onlyFor ? onlyFor === chosen : !notFor.split(" ").includes(chosen);
}

function showNeededFields() {
  for (const field of document.querySelectorAll("[data-depends-on]")) field.hidden = !isNeeded(field);
}

document.addEventListener("change", showNeededFields);
document.addEventListener("live:frame", showNeededFields);
showNeededFields();
