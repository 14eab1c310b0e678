// A site's address follows its page. A link leaves the address once it is open, or a reload would
// undo later drawing. Homework stays there, so that a bookmark leads back to it.

export function followAddress(python, { paths, firstPictures, title }, root) {
  const { channel, controls } = python.stage;
  const addressOf = (page) => root + (paths[page] && `${paths[page]}/`);
  const link = location.search;
  // The page on show, whether Python has answered, and the homework that the link opened.
  let [shown, wasLive, linked] = [null, false, null];

  function homeworkAddress() {
    const { homework } = python;
    if (!homework) return null;
    const [name] = Object.entries(firstPictures).find(([, key]) => key.startsWith(homework)) ?? [];
    if (name) return `${root}?file=${encodeURIComponent(name)}`;
    return homework === linked ? root + link : null;
  }

  controls.addressOf = addressOf;
  python.onShow = () => {
    const { page } = channel.status;
    const isLive = python.state === "live";
    if (!wasLive) linked = python.homework;
    const moved = shown && page !== shown && page !== history.state;
    const isPast = moved || (isLive && location.search);
    const address = homeworkAddress() ?? (isPast ? addressOf(page) : location.href);
    const opensLink = isLive && !wasLive && link;
    // A sandboxed frame may not change its address.
    if (origin !== "null" && (address !== location.href || page !== history.state)) {
      history[moved && !opensLink ? "pushState" : "replaceState"](page, "", address);
    }
    if (page !== shown) document.title = `${controls.title.textContent} · ${title}`;
    document.body.classList.toggle("page-first", !paths[page] && !channel.parts.words.heading);
    [shown, wasLive] = [page, wasLive || isLive];
  };
  addEventListener("popstate", ({ state }) => {
    if (state) python.stage.send({ type: "visit", to: state });
  });
}
