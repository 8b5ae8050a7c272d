// What a fight on the shared screen must never do: words too small, cut off, or out of their box.
() => {
  const smallest = (24 * innerHeight) / 1080 - 0.05;
  const faults = [];
  const holds = (outer, inner, slack) =>
    inner.left >= outer.left - 2 && inner.right <= outer.right + 2 &&
    inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
  const boxOf = (element) => element.getBoundingClientRect();

  const texts = document.createTreeWalker(document.getElementById("live"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement;
    const words = texts.currentNode.textContent.trim();
    const { width } = boxOf(parent);
    if (!words || width <= 1 || parent.closest(".unseen, .vista") || boxOf(parent.parentElement).width <= 1) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size < smallest) faults.push(`“${words}” is ${size} px`);
    // A long name may end in an ellipsis. Its number is outside that.
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const box = parent.matches(".numbered > span, .foe-pool h3 > span") ? boxOf(parent) : boxOf(range);
    const frames = ".numbered, .pip, .fighter, .also li, .ending, .beat, .opening, .fight-heading, .fight-foot, .fight";
    for (let frame = parent.closest(frames); frame; frame = frame.parentElement.closest(frames)) {
      if (!holds(boxOf(frame), box, size / 4)) faults.push(`“${words}” is outside ${frame.className}`);
    }
  }
  const field = document.querySelector(".fight-field");
  for (const row of document.querySelectorAll(".fighter, .foe-pool")) {
    if (!holds(boxOf(field), boxOf(row), 2)) faults.push(`${row.id || "A pool"} does not fit`);
    for (const part of row.querySelectorAll(".vitals:not([hidden]) > :is(h3, .health-bar, .health-steps)")) {
      if (boxOf(part).width < smallest) faults.push(`${row.id} has no room for its ${part.tagName}`);
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push(`It is ${scrollWidth} by ${scrollHeight}`);
  return faults;
}
