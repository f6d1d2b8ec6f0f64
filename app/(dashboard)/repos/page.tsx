import { placeScreen } from '../_health/place-screen'
import { screen } from '../screen'

export const metadata = { title: 'Repos' }

export default screen((context) => placeScreen('repo', context))
