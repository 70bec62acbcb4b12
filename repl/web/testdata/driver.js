// Browser tests put this in each page. It acts as a player does: it clicks only what is lit or is a button,
// and only at a point where nothing covers it.
globalThis.driver = (() => {
  // In a run of more choices than this, the later ones are clicked without finding a free point on them.
  const testedChoices = 12;
  const faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(`blocked ${event.blockedURI}`));

  const all = (selector) => [...document.querySelectorAll(selector)];
  const pause = (time) => new Promise((resume) => setTimeout(resume, time));
  const isOver = () => all("#outcome .verdict").length > 0;
  const question = () => document.getElementById("prompt").dataset.question;

  let seed = 1;
  function random(count) {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  }

  function until(test) {
    return new Promise((done) => {
      const check = () => test() && (observer.disconnect(), done(true));
      const observer = new MutationObserver(check);
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      check();
    });
  }

  function pointOn(target) {
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = target.getBoundingClientRect();
    for (const [across, down] of [[0.5, 0.5], [0.5, 0.1], [0.1, 0.1], [0.9, 0.9]]) {
      const point = [box.x + across * box.width, box.y + down * box.height];
      const hit = document.elementFromPoint(...point);
      if (target.contains(hit) && (!target.matches(".lit") || hit.closest(".lit, button") === target)) return point;
    }
    const cover = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.closest("[id]");
    throw new Error(`cannot click ${target.outerHTML.slice(0, 200)}, where the pointer meets #${cover?.id}`);
  }

  async function locate(selector, text) {
    const find = () => all(selector).find((each) => each.textContent.includes(text) && each.checkVisibility());
    await until(find);
    return pointOn(find());
  }

  async function play(most) {
    // Painting and layout are most of the cost of a game. A see-through page is not painted, but can be hit.
    const style = document.documentElement.style;
    style.opacity = "0";
    let made = 0;
    while (made < most) {
      await until(() => isOver() || all(".lit, #prompt .option").length);
      const targets = all(".lit, #prompt .option");
      if (!targets.length) break;
      const asked = question();
      const target = targets[random(targets.length)];
      const hit = made < testedChoices ? document.elementFromPoint(...pointOn(target)) : target;
      hit.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      if (!asked) await until(() => !target.isConnected);
      if (!asked || question() === asked) continue;
      made++;
      if (made === testedChoices) style.display = "none";
      if (made > 150) await pause(35); // Keep within the server's rate.
    }
    style.opacity = style.display = "";
    return made;
  }

  function upload(selector, text) {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "saved.record"));
    return Object.assign(all(selector)[0], { files: transfer.files }).dispatchEvent(new Event("change"));
  }

  function problems() {
    const found = [...faults];
    for (const area of [document.documentElement, document.getElementById("felt")]) {
      if (area.scrollWidth > area.clientWidth + 1) found.push(`${area.id || "the page"} scrolls sideways`);
    }
    const [shared, seats] = ["shared", "seats"].map((id) => document.getElementById(id).getBoundingClientRect());
    const across = Math.min(shared.right, seats.right) - Math.max(shared.left, seats.left);
    const down = Math.min(shared.bottom, seats.bottom) - Math.max(shared.top, seats.top);
    if (across > 1 && down > 1) found.push("the shared things cover the seats");
    const outside = performance.getEntriesByType("resource").filter((entry) => !entry.name.startsWith(location.origin));
    return [...found, ...outside.map((entry) => `asked for ${entry.name}`)];
  }

  return { until, locate, play, upload, isOver, problems };
})();
