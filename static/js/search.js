// "/" opens the search over whatever page this is, so nothing typed there is left behind.
(() => {
  const finder = document.getElementById("finder");
  const box = finder.querySelector("input");

  function open(event) {
    event.preventDefault();
    if (!finder.open) finder.showModal();
    box.select();
  }

  document.addEventListener("click", (event) => event.target.closest("[data-search]") && open(event));
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=radio], [type=checkbox]), textarea");
    if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey && hasSingleKeys()) open(event);
  });

  finder.addEventListener("click", (event) => event.target.closest("a") && finder.close());
  finder.addEventListener("keydown", (event) => {
    const stops = [box, ...finder.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === box) box.form.submit();
    else if (event.key === "Escape") finder.close();
    else return;
    event.preventDefault();
  });
})();
