/** Quick picks draw `$(name)` as an icon. */
export const plainLabel = (text: string): string => text.replaceAll('$(', '$\u200b(').replace(/\s+/g, ' ');

/** Notifications turn `[text](command:name)` into a link that runs the command. */
export const plainMessage = (text: string): string => plainLabel(text).replaceAll('](', ']\u200b(');
