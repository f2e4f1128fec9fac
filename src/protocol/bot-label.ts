/** The label is the same in every language. It comes first, where an ellipsis cannot hide it. */
export const withBotLabel = ({ name, bot }: { readonly name: string; readonly bot?: true | undefined }): string =>
  bot && name ? `BOT ${name}` : name;
