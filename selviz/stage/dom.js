// Small helpers for building elements. Text always goes in as text, never as markup.

/** @returns {any} */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const box = (name, ...children) => element("div", { class: `sv-${name}` }, ...children);

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

export const field = (label, input, ...beside) =>
  element("label", { class: "sv-field" }, element("span", {}, label), ...beside, input);

// Adding or removing a node makes the browser match its styles again, so the node is kept.
export function setText(node, text) {
  if (node.textContent === text) return;
  if (node.firstChild && text) node.firstChild.data = text;
  else node.textContent = text;
}

// Calls `work` at most once a frame, however often it is asked for.
export function oncePerFrame(work) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      work();
    });
  };
}

export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

// For hosts: a function that loads a script once, and gives the global that it defines.
export function scriptLoader(src, name) {
  let loading;
  return () => {
    loading ??= new Promise((resolve, reject) => {
      const onload = () => resolve(window[name]);
      document.head.append(element("script", { src, onload, onerror: reject }));
    });
    return loading;
  };
}
