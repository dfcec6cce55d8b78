if (!process.env.SIBYL_CASSANDRA) throw new Error('These tests need a node: run them with npm run test:cassandra')
const given = JSON.parse(process.env.SIBYL_CASSANDRA)

function wholeNumber(name: string) {
  if (!/^\d+$/.test(given[name])) throw new Error(`--${name} takes a whole number, not ${given[name]}`)
  return Number(given[name])
}

const [cqlPort, controlPort] = given.node.split(',').map(Number)

/** The command line of `npm run test:cassandra`, which docs/development.md describes. */
export const OPTIONS = {
  cqlPort: cqlPort as number,
  controlPort: controlPort as number,
  cases: given.cases as string[],
  seed: wholeNumber('seed'),
  statements: wholeNumber('statements'),
  shrink: wholeNumber('shrink'),
  texts: given.texts as boolean,
}
