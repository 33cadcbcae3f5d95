// Flags' values, as Commander parses them.
import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (least: number, most = 2 ** 32 - 1) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && +value >= least && +value <= most) return +value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export function fraction(value: string): number {
  if (Number(value) >= 0 && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
