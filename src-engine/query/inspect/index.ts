export { storageOverview } from './overview'
export { surveyStorage } from './survey'
export { browseTerms } from './terms'
