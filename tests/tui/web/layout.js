// Lists each text and control that is covered, clipped or out of reach. It measures the layout.
() => {
  const FINGER = 44;
  const scope = document.querySelector("dialog[open]") ?? document.querySelector("#page");
  // A speech bubble and a toast lie over the screen for a few seconds, on purpose.
  const PASSING = ".bubble, .toast";
  const faults = new Set();

  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(`[inert], .sr-only, ${PASSING}`);
  const ancestors = (element) =>
    element ? [element, ...(element.matches("dialog") ? [] : ancestors(element.parentElement))] : [];
  const within = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const linesOf = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].filter((box) => box.width > 1);
  };
  // The table can scroll as a last resort, but a player must not need that.
  const scrolls = (element) =>
    getComputedStyle(element).overflowY === "auto" && !element.matches(".table");

  /** Scrolls as a person can, which `scrollIntoView` does not keep to. */
  function bringIntoView(element, measure) {
    for (const scroller of ancestors(element).filter(scrolls)) {
      const [box, port] = [measure(), scroller.getBoundingClientRect()];
      if (box.top < port.top || box.bottom > port.bottom) {
        scroller.scrollTop += box.top - port.top - Math.max(0, port.height - box.height) / 2;
      }
    }
    return measure();
  }

  /** The part of a box that shows, or null if more is cut than an end that has an ellipsis. */
  function unclipped(element, { left, right, top, bottom }, slack) {
    for (const each of [...ancestors(element), document.documentElement]) {
      const style = getComputedStyle(each);
      if (style.overflowX === "visible" && each !== document.documentElement) continue;
      const port = each.getBoundingClientRect();
      if (style.textOverflow === "ellipsis") {
        const name = element.closest("[dir], bdi");
        const fromRight = each.contains(name) && name.textContent === each.textContent
          && getComputedStyle(name).direction === "rtl";
        if (fromRight) left = Math.max(left, port.left);
        else [left, right] = [Math.min(left, port.right), Math.min(right, port.right)];
      }
      if (left < port.left - 1 || right > port.right + 1) return null;
      if (top < port.top - slack || bottom > port.bottom + slack) return null;
    }
    return { left, right, top, bottom };
  }

  function paints(element, x, y) {
    if (element.closest("svg")) return element.localName !== "svg";
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none") return true;
    return [...element.childNodes].some(
      (node) => node instanceof Text && linesOf(node).some((line) => within(line, x, y)),
    );
  }

  function coverOf(element, { left, right, top, bottom }) {
    if (right - left < 4) return;
    for (const [across, down] of [[0.1, 0.3], [0.9, 0.3], [0.5, 0.5], [0.1, 0.7], [0.9, 0.7]]) {
      const [x, y] = [left + across * (right - left), top + down * (bottom - top)];
      for (const other of document.elementsFromPoint(x, y)) {
        if (other.contains(element) || element.contains(other)) break;
        if (shown(other) && paints(other, x, y)) return other.closest("[class]");
      }
    }
  }

  function check(name, element, measure, slack) {
    const box = unclipped(element, bringIntoView(element, measure), slack);
    const cover = box && coverOf(element, box);
    if (!box) faults.add(`"${name}" is clipped`);
    if (cover) faults.add(`"${name}" is covered by .${cover.classList[0]}`);
  }

  /** Whether a tap anywhere in some square of a finger's size goes to this control. */
  function fitsAFinger(control) {
    const box = bringIntoView(control, () => control.getBoundingClientRect());
    const hits = (x, y) => control.contains(document.elementFromPoint(x, y));
    for (let y = box.top; y <= box.bottom - FINGER + 0.5; y += 4) {
      for (let x = box.left; x <= box.right - FINGER + 0.5; x += x < box.left + 12 ? 1 : 6) {
        if (hits(x + 1, y + 22) && hits(x + 43, y + 22) && hits(x + 22, y + 1) && hits(x + 22, y + 43))
          return true;
      }
    }
    return false;
  }

  const all = [...scope.querySelectorAll("*")].filter(shown);
  const positions = all.filter(scrolls).map((each) => [each, each.scrollTop]);
  const nameOf = (element) => (element.ariaLabel ?? element.textContent).slice(0, 40);
  const controls = all.filter((each) => each.matches("button, input, select, summary"));

  for (const control of controls) {
    if (!fitsAFinger(control)) faults.add(`"${nameOf(control)}" is out of reach`);
  }

  // From here on, what lets taps through must count as a cover too.
  const solid = new CSSStyleSheet();
  solid.replaceSync("#page * { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];

  // The cards of a hand overlap on purpose, and a finger's room for each has been checked.
  for (const each of [...controls, ...all.filter((each) => each.matches(".chip"))]) {
    if (!each.matches(".held")) check(nameOf(each), each, () => each.getBoundingClientRect(), 1);
  }
  for (const element of all.filter((each) => !each.closest("svg, .avatar, .held, select"))) {
    for (const node of element.childNodes) {
      if (!(node instanceof Text && node.data.trim())) continue;
      // A line's box is a little taller than its letters.
      linesOf(node).forEach((_, n) => check(node.data.slice(0, 40), element, () => linesOf(node)[n], 2));
    }
  }

  document.adoptedStyleSheets = [];
  for (const [each, top] of positions) each.scrollTop = top;
  return [...faults];
}
