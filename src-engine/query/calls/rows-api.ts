import type {
  ChangePlan,
  ChangeRequest,
  ColumnFacts,
  HexPage,
  MatchRequest,
  PageRequest,
  RowRequest,
  Skipped,
  TextSpan,
} from '../browse/model'

export interface RowsCalls {
  readPage: { request: PageRequest; answer: HexPage }
  skipPages: { request: PageRequest; answer: Skipped }
  likeMatches: { request: MatchRequest; answer: TextSpan[][] }
  rowFacts: { request: RowRequest; answer: ColumnFacts[] }
  planChanges: { request: ChangeRequest; answer: ChangePlan }
  /** Answers with the warnings. */
  applyChanges: { request: ChangeRequest; answer: string[] }
}
