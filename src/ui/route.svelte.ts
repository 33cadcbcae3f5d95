const current = (): string => location.hash.replace(/^#\/?/, '');

/** The screen's name, from an address such as `#/train`. Hashes work on any static host. */
export const route = $state({ screen: current() });

addEventListener('hashchange', () => (route.screen = current()));

export function goTo(screen: string): void {
  location.hash = `/${screen}`;
}
