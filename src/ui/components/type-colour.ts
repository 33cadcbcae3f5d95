import { hash } from '../../recipe/random.ts';

/** For an element's `--hue`, from which the theme makes `--type-fill` and `--type-ink`. */
export const hueOf = (type?: string): number | undefined =>
  type === undefined ? undefined : hash(type) % 360;
