// Patching the page in place, so that focus, scrolling and half-typed text stay as they are.

/** Make `old` equal to `fresh`, whose nodes it may take. Children with an id keep their node. */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  // The player, and not the server, unfolds a part.
  if (old.nodeName === "DETAILS") fresh.open = old.open;
  copyAttributes(old, fresh);
  // A slider that has been touched no longer follows its attribute.
  if (old.type === "range") old.value = fresh.value;
  morphChildren(old, fresh);
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(parent, freshParent) {
  const wanted = [...freshParent.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  const keyed = new Map();
  for (const child of [...parent.childNodes].filter(idOf)) {
    if (wantedIds.has(idOf(child))) keyed.set(idOf(child), child);
    else child.remove();
  }
  let next = parent.firstChild;
  for (const fresh of wanted) {
    const old = idOf(fresh) ? keyed.get(idOf(fresh)) : next;
    if (old?.nodeName === fresh.nodeName && idOf(old) === idOf(fresh)) {
      // Moving a node would take its focus, so whatever stands before it goes instead.
      while (next !== old && !idOf(next)) next = removed(next);
      if (old === next) next = next.nextSibling;
      else parent.insertBefore(old, next);
      morph(old, fresh);
    } else {
      parent.insertBefore(fresh, next);
    }
  }
  while (next) next = removed(next);
}

/** Remove a node, and return the one that followed it. */
function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

// A form's `id` property is shadowed by a field of that name.
function idOf(node) {
  return node.getAttribute?.("id") ?? null;
}
