import { h, type VNode } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { Alternative, Fix } from '../../src-engine/plan'
import { useConfirm } from '../common'
import ConsentText from './ConsentText.vue'
import { lossesOf } from './fix-script'
import type { DeskView, ExplainChoice, PlanDesk, PlanEntry, Study } from './plan-desk'

export interface PlanActions {
  explainAgain(entry: PlanEntry, choice: ExplainChoice, view?: DeskView): void
  applyFix(entry: PlanEntry, fix: Fix): void
  applyAlternative(study: Study, alternative: Alternative): void
}

interface Proposal {
  readonly title: string
  readonly verb: string
  readonly statements: readonly string[]
  readonly query: string
}

/** What the buttons of a plan do. Each asks first where it drops something, or where its CQL came from a file. */
export function usePlanActions(desk: PlanDesk): PlanActions {
  const confirm = useConfirm()

  function propose(
    { file, plan }: PlanEntry,
    { title, verb, statements, query }: Proposal,
    act: () => Promise<void>,
  ): void {
    let losses: string[]
    try {
      losses = lossesOf(statements)
    } catch (error) {
      desk.error = { code: 'invalid', message: `This fix was not run. ${toErrorData(error).message}` }
      return
    }
    if (losses.length === 0 && file === undefined) return void act()
    const content = (): VNode => h(ConsentText, { file, keyspace: plan.keyspace, losses, statements, query })
    const destructive = losses.length > 0
    void confirm({ title, content, yes: destructive ? 'Drop and apply' : verb, destructive }).then(
      (agreed: boolean) => void (agreed && act()),
    )
  }

  return {
    explainAgain(entry, choice, view): void {
      const { statement, keyspace } = entry.plan
      const verb = choice.analyze ? 'Run' : 'Explain'
      propose(entry, { title: `${verb} this statement?`, verb, statements: [], query: statement }, () =>
        desk.explain(statement, keyspace, choice, view),
      )
    },
    applyFix(entry, fix): void {
      const { statements, query = entry.plan.statement } = fix
      propose(entry, { title: 'Apply this fix?', verb: 'Apply', statements, query }, () =>
        desk.applyFix(entry.plan, fix),
      )
    },
    applyAlternative(study, alternative): void {
      propose(study.entry, { ...alternative, title: 'Apply this alternative?', verb: 'Apply' }, () =>
        desk.applyAlternative(study, alternative),
      )
    },
  }
}
