/** Letters, digits and what paths and flags need. Nothing here makes a shell start a second program. */
const PLAIN_ARGUMENTS = /^[\p{L}\p{N} _./:=,@+-]*$/u;

/** An entry is a whole command. One that ends in ` *` also stands for itself with plain arguments. */
export function isAllowed(command: string, allowList: readonly string[]): boolean {
  return allowList.some((entry) => {
    if (!entry.endsWith(" *")) return command === entry;
    const start = entry.slice(0, -1);
    return `${command} `.startsWith(start) && PLAIN_ARGUMENTS.test(command.slice(start.length));
  });
}
