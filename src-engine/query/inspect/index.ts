export { storageOverview } from './overview'
export { schemaScript } from './schema-script'
export { surveyStorage } from './survey'
export { browseTerms } from './terms'
