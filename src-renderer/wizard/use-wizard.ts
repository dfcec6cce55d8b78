import { computed, ref, type ComputedRef, type Ref } from 'vue'
import type { Schema } from '../../src-engine/schema'
import { IndexDesigner, reviewDesign } from '../../src-engine/schema/index-design'
import type { DesignReview, IndexDesign, IndexPlace } from '../../src-engine/schema/index-design'
import { ask, useSessionStore } from '../common'
import { useSavedState, type TabOf } from '../workspace'
import { newForm, placeOf, type PlaceNames, type WizardForm } from './wizard-form'

/** The index that the form stands for. */
export interface Draft {
  readonly place: IndexPlace
  readonly designer: IndexDesigner
  readonly design: IndexDesign
  readonly review: DesignReview
}

export interface Wizard {
  readonly form: Ref<WizardForm>
  readonly designer: ComputedRef<IndexDesigner | undefined>
  /** Undefined without a column, or where it can have no index. */
  readonly draft: ComputedRef<Draft | undefined>
  startAt(names: PlaceNames): void
  wish(change: Partial<IndexDesign>): void
}

export function useWizard(tab: TabOf<'index-wizard'>, schema: () => Schema): Wizard {
  const form = useSavedState(tab, () => newForm(schema(), tab.subject))
  const sasiEnabled = ref(true)
  ask('indexSettings', {}).then((settings) => (sasiEnabled.value = settings.sasiEnabled), useSessionStore().report)

  const designer = computed(() => {
    const place = placeOf(schema(), form.value.place, sasiEnabled.value)
    return place && new IndexDesigner(place)
  })
  const draft = computed((): Draft | undefined => {
    const design = designer.value?.settle(form.value.wishes)
    if (!designer.value || !design) return undefined
    const { place } = designer.value
    return { place, designer: designer.value, design, review: reviewDesign(place, design, form.value.name.trim()) }
  })

  function wish(change: Partial<IndexDesign>): void {
    form.value.wishes = change.goal ? change : { ...form.value.wishes, ...change }
    if (change.goal || change.target) form.value.search = undefined
  }

  return { form, designer, draft, wish, startAt: (names) => (form.value = newForm(schema(), names)) }
}
