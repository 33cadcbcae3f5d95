/** The end of a command's help. */
export const examples = (...commands: string[]): string =>
  [`\nExample${commands.length > 1 ? 's' : ''}:`, ...commands].join('\n  tagsmith ');
