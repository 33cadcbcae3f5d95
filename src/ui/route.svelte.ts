function current(): { screen: string; item?: string } {
  const [, screen, ...item] = location.hash.split('/');
  return { screen, item: item.join('/') || undefined };
}

/** From an address such as `#/train/7f3a`. Hashes work on any static host. */
export const route = $state(current());

addEventListener('hashchange', () => Object.assign(route, current()));

export const link = (screen: string, item?: string): string =>
  ['#', screen, item].filter(Boolean).join('/');

export function goTo(screen: string, item?: string): void {
  location.hash = link(screen, item);
}
