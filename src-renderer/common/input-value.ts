/** The value of the input, text area or select that an event comes from. */
export function inputValue({ target }: Event): string {
  return (target as HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement).value
}
