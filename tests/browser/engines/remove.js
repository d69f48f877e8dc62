// Deletes features, each named as MDN names it: ["Sanitizer"], ["URL", "canParse_static"].
(features) => {
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  const special = { Window: globalThis, TypedArray: Object.getPrototypeOf(Int8Array), Iterator: { prototype: iterators } };
  for (const [name, member] of features.sort((a, b) => b.length - a.length)) {
    const owner = member ? (special[name] ?? globalThis[name]) : globalThis;
    const key = (member ?? name).replace(/_static$/, "").replace(/^(.*)_event$/, "on$1");
    const holders = member?.endsWith("_static") ? [owner] : [owner, owner?.prototype];
    for (const holder of holders) if (holder) Reflect.deleteProperty(holder, key);
  }
}
