/** The bundler gives a file's text for an import that ends in `?raw`. */
declare module '*.cql?raw' {
  const text: string
  export default text
}

/** The build gives the file's path. */
declare module '*?asset' {
  const path: string
  export default path
}
