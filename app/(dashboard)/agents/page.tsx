import { placeScreen } from '../_health/place-screen'
import { screen } from '../screen'

export default screen((context) => placeScreen('agent', context))
